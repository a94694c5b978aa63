"""usage: load.py FOLDER ENDING...

Prints the wall and processor seconds that PyYAML with libyaml takes to load those files under a folder.
Starting Python, reading the files and taking off Unity's tags, which PyYAML refuses, are not timed.
"""
import pathlib
import re
import sys
import time

import yaml

documents = []
for path in pathlib.Path(sys.argv[1]).rglob("*"):
    if path.name.lower().endswith(tuple(sys.argv[2:])) and path.is_file():
        if (text := path.read_bytes()).startswith(b"%YAML"):
            documents += re.split(rb"(?m)^--- !u!.*$", text)[1:]

wall, processor = time.perf_counter(), time.process_time()
for document in documents:
    try:
        yaml.load(document, yaml.CSafeLoader)
    except yaml.YAMLError:
        pass
print(time.perf_counter() - wall, time.process_time() - processor)
