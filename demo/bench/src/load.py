"""Prints the seconds that PyYAML with libyaml takes to load the controllers under a folder.

Starting Python, reading the files and taking off Unity's tags, which PyYAML refuses, are not timed.
"""
import pathlib
import re
import sys
import time

import yaml

documents = []
for path in pathlib.Path(sys.argv[1]).rglob("*[cC]ontroller"):
    if path.is_file() and (text := path.read_bytes()).startswith(b"%YAML"):
        documents += re.split(rb"(?m)^--- !u!.*$", text)[1:]

start = time.perf_counter()
for document in documents:
    try:
        yaml.load(document, yaml.CSafeLoader)
    except yaml.YAMLError:
        pass
print(time.perf_counter() - start)
