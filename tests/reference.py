"""Reads the known figures in data/."""

import csv
import json
from pathlib import Path

DATA = Path(__file__).with_name("data")


def read_json(name):
    return json.loads((DATA / name).read_bytes())


def read_csv(name):
    with (DATA / name).open(newline="") as file:
        return list(csv.DictReader(file))


SHUFFLE_VECTORS = read_json("shuffle_vectors.json")
SHOE_VECTORS = read_json("shoe_vectors.json")
