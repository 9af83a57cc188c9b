"""Made-up crawls in folders of days, and what table readers find in a nightly output."""

import random
from collections import Counter

import duckdb
import pyarrow as pa
import pyarrow.parquet as pq

_PLACES = ("河西", "岚溪镇", "东港", "北山", "南湖", "青石县")
_THINGS = ("大桥", "港口", "医院", "图书馆", "地铁站", "体育场", "水库", "学校")
_EVENTS = ("今天正式启用", "完成扩建工程", "迎来首批游客", "开始全面检修", "新增两条公交线路", "投资三亿元")


def article(seed):
    pick = random.Random(seed).choice
    return "".join(
        f"{pick(_PLACES)}{pick(_THINGS)}{pick(_EVENTS)}，{pick(_THINGS)}{pick(_EVENTS)}。" for _ in range(12)
    )


def put(root, folder, ids, name="a.parquet", **columns):
    path = root / folder / name
    path.parent.mkdir(parents=True, exist_ok=True)
    texts = pa.array([article(str(each)) for each in ids], pa.string())
    pq.write_table(
        pa.table({"id": ids if isinstance(ids, pa.Array) else list(ids), "text": texts} | columns), path
    )
    return path


def rows_of(days):
    """The rows of a table with one method, from {"2024-01-01": ids}."""
    return Counter((day, each) for day, ids in days.items() for each in ids)


def read_table(root, spark=None, name="dt"):
    """Each (day, id) with its count. Fails unless every reader finds the same."""
    rows = pq.read_table(root).select([name, "id"]).to_pylist()
    found = {"pyarrow": [(row[name], row["id"]) for row in rows]}
    for glob in ("*/*.parquet", "**/*.parquet"):
        found[glob] = (
            duckdb.read_parquet(f"{root}/{glob}", hive_partitioning=True).select(name, "id").fetchall()
        )
    if spark:
        found["Spark"] = spark.read.parquet(str(root)).select(name, "id").collect()
        found["Spark *"] = (
            spark.read.option("basePath", str(root)).parquet(f"{root}/*").select(name, "id").collect()
        )
    counts = {reader: Counter((str(day), each) for day, each in pairs) for reader, pairs in found.items()}
    assert counts == dict.fromkeys(counts, counts["pyarrow"])
    return counts["pyarrow"]


def snapshot(folder):
    """Changes if the folder or anything in it is written, replaced or removed."""
    paths = [folder, *folder.rglob("*")]
    return {
        path: (path.stat().st_ino, path.stat().st_mtime_ns, path.is_file() and path.read_bytes())
        for path in paths
    }


def leftovers(root):
    """Whatever lies in or beside an output, apart from its days and its run reports."""
    inside = [path for path in root.glob("*") if "=" not in path.name or path.name[0] in "._"]
    found = [
        *root.parent.glob(f".{root.name}*"),
        *inside,
        *root.glob("_nightly/*"),
        *root.glob("_nightly/_locks/*"),
    ]
    return [path for path in found if path.name not in ("_nightly", "_runs", "_locks")]
