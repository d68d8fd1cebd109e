# Only what is required.
image: flaprace-server:test
host: play.test
secret: flaprace
