"""Reads synthetic flows with pandas and prints their rows and duplicates. Arguments: ENGINE FILE."""

import sys

import pandas as pd

flows = pd.read_csv(sys.argv[2], engine=sys.argv[1])
print(len(flows), len(flows) - len(flows.drop(columns="Timestamp").drop_duplicates()))
