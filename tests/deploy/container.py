"""Turns a pod or a Compose service into a process in a sandbox, as a container engine would.

    container.py FOLDER pod NAME OBJECTS.json      OBJECTS is a list of the namespace's pods, Secrets and ConfigMaps
    container.py FOLDER service NAME COMPOSE.yaml  as `docker-compose config` prints it

It writes FOLDER/options, for bwrap, and FOLDER/command, each with a NUL after every word. Volumes are folders of
./volumes.
"""
import base64
import json
import re
import sys
from pathlib import Path

import yaml

DOCKERFILE = Path(__file__).parents[2] / 'deploy/Dockerfile'


def image(name):
    """An image's entry point and variables."""
    if name.startswith('nats:'):
        return ['nats-server'], {}
    text = DOCKERFILE.read_text()
    variables = re.search(r'^ENV (.*)', text, re.M)[1].split()
    return json.loads(re.search(r'^ENTRYPOINT (.*)', text, re.M)[1]), dict(pair.split('=') for pair in variables)


def volume(name):
    folder = Path('volumes', name).absolute()
    folder.mkdir(parents=True, exist_ok=True)
    return folder


class Pod:
    def __init__(self, name, objects):
        self.objects = {(item['kind'], item['metadata']['name']): item for item in json.loads(objects)['items']}
        self.name = name
        self.pod = self.objects['Pod', name]
        self.pod['status']['hostIP'] = '203.0.113.1'  # a kubelet would report it

    def secret(self, name):
        return {key: base64.b64decode(value).decode() for key, value in self.objects['Secret', name]['data'].items()}

    def look_up(self, source):
        if 'fieldRef' in source:
            part, field = source['fieldRef']['fieldPath'].split('.')
            return self.pod[part][field]
        reference = source['secretKeyRef']
        entries = self.secret(reference['name'])
        return entries.get(reference['key']) if reference.get('optional') else entries[reference['key']]

    def variables(self, container):
        """Each $(NAME) must name an earlier variable."""
        found = {}
        for entry in container['env']:
            if 'valueFrom' not in entry:
                found[entry['name']] = re.sub(r'\$\((\w+)\)', lambda match: found[match[1]], entry['value'])
            elif (value := self.look_up(entry['valueFrom'])) is not None:
                found[entry['name']] = value
        return found

    def folder(self, name):
        source = next(item for item in self.pod['spec']['volumes'] if item['name'] == name)
        folder = volume(source.get('persistentVolumeClaim', {}).get('claimName', f'{self.name}-{name}'))
        files = {}
        if 'configMap' in source:
            files = self.objects['ConfigMap', source['configMap']['name']]['data']
        for part in source.get('projected', {}).get('sources', []):
            entries = self.secret(part['secret']['name'])
            files.update({item['path']: entries[item['key']] for item in part['secret']['items']})
        for path, text in files.items():
            (folder / path).write_text(text)
            (folder / path).chmod(source.get('projected', source.get('configMap'))['defaultMode'])
        return folder

    def describe(self):
        [container] = self.pod['spec']['containers']
        entry_point, variables = image(container['image'])
        mounts = [(self.folder(mount['name']), mount['mountPath'], mount.get('readOnly', False))
                  for mount in container['volumeMounts']]
        command = container.get('command', entry_point) + container.get('args', [])
        return command, variables | self.variables(container), mounts


class Service:
    def __init__(self, name, compose):
        self.name = name
        self.service = yaml.safe_load(compose)['services'][name]

    @staticmethod
    def mount(entry):
        """Compose 1 prints a volume as a line, and Compose 2 as a table."""
        if isinstance(entry, str):
            source, target, mode = entry.split(':')
            entry = {'source': source, 'target': target, 'read_only': mode == 'ro'}
        source = entry['source']
        return source if source.startswith('/') else volume(source), entry['target'], entry.get('read_only', False)

    def describe(self):
        entry_point, variables = image(self.service['image'])
        mounts = [self.mount(entry) for entry in self.service['volumes']]
        mounts += [(volume(self.name + '-tmpfs' + path), path, False) for path in self.service['tmpfs']]
        command = self.service.get('entrypoint', entry_point) + self.service.get('command', [])
        return command, variables | self.service.get('environment', {}), mounts


def main(folder, kind, name, file):
    command, variables, mounts = {'pod': Pod, 'service': Service}[kind](name, Path(file).read_text()).describe()
    options = []
    for variable in variables.items():
        options += ['--setenv', *variable]
    for source, target, read_only in mounts:
        options += ['--ro-bind' if read_only else '--bind', source, target]
    Path(folder).mkdir(parents=True, exist_ok=True)
    for output, words in ('options', options), ('command', command):
        Path(folder, output).write_text(''.join(f'{word}\0' for word in words))


if __name__ == '__main__':
    main(*sys.argv[1:])
