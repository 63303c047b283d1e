"""Search for the course's draw and write its CSV files."""

from argparse import ArgumentParser
from pathlib import Path

from lessons.draw.search import search, write

parser = ArgumentParser("python -m lessons.draw", description=__doc__)
parser.add_argument("folder", type=Path, help="where to put the files; the course's are in data/")
folder = parser.parse_args().folder
write(search(), folder)
