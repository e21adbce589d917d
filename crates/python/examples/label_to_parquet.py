"""Label every position on a shortest solution of each level, and its neighbours, into a Parquet file.

python label_to_parquet.py levels.xsb labels.parquet
"""

import argparse
import itertools
import warnings
from concurrent.futures import ProcessPoolExecutor

import numpy as np
import puzzlekit_rs as pk
import pyarrow as pa
import pyarrow.parquet as pq
from tqdm import tqdm

SCHEMA = pa.schema(
    {
        "level": pa.int32(),
        "position": pa.string(),
        "moves_left": pa.int32(),
        "pushes_left": pa.int32(),
        "lost": pa.bool_(),
        "best_actions": pa.list_(pa.int8()),
    }
)
LEVELS_IN_A_GROUP = 256


def label(number: int, level: pk.Level) -> pa.Table:
    oracle = pk.Oracle(level)
    if not oracle.has_table:
        warnings.warn(f"level {number} is too large to label, and is left out", stacklevel=1)
        return SCHEMA.empty_table()
    positions = oracle.optimal_positions(neighbors=True)
    labels = oracle.label(positions)
    columns = [
        [number] * len(positions),
        [str(position) for position in positions],
        pa.array(labels.moves_left, mask=labels.lost),
        pa.array(labels.pushes_left, mask=labels.lost),
        labels.lost,
        [np.flatnonzero(best).tolist() for best in labels.best_actions],
    ]
    return pa.table(columns, schema=SCHEMA)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("levels")
    parser.add_argument("output")
    arguments = parser.parse_args()
    levels = pk.read_levels(arguments.levels)
    with ProcessPoolExecutor() as executor, open(arguments.output, "xb") as file, pq.ParquetWriter(file, SCHEMA) as writer:
        for first in tqdm(range(0, len(levels), LEVELS_IN_A_GROUP), disable=None):
            group = levels[first : first + LEVELS_IN_A_GROUP]
            writer.write_table(pa.concat_tables(executor.map(label, itertools.count(first + 1), group, chunksize=16)))


if __name__ == "__main__":
    main()
