apiVersion: v2
name: flaprace
description: A Flaprace fleet, with game nodes, a records service and a NATS broker
version: 0.1.0
kubeVersion: ">=1.27.0-0"
