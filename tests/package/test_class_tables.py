import json
from pathlib import Path

import pytest

from neighborlab.hosting.class_tables import published_name, with_class_tables
from neighborlab.hosting.export import export, read_site

OFFLINE = {"buildId": "1", "files": [{"url": "lab/class-tables.json", "revision": "0"}]}
SITE = {
    "sw.js": f"const OFFLINE = {json.dumps(OFFLINE)};\nrest();".encode(),
    "lab/class-tables.json": b"[]",
    "lab/tables/penguins.csv": b"ours",
}


def publish(folder, **tables):
    paths = [folder / f"{name}.csv" for name in tables]
    for path, text in zip(paths, tables.values(), strict=True):
        path.write_text(text)
    export(with_class_tables(SITE, paths, folder / "www"), folder / "www")
    files = read_site(folder / "www")
    first, rest = files["sw.js"].decode().split("\n")
    assert rest == "rest();"
    cached = json.loads(first.removeprefix("const OFFLINE = ").removesuffix(";"))["files"]
    listed = [each["file"] for each in json.loads(files["lab/class-tables.json"])]
    return listed, {each["url"]: each["revision"] for each in cached}


def test_tables_outlast_later_exports_until_they_are_deleted(tmp_path):
    _, first = publish(tmp_path, a="x,y\n1,2\n")
    listed, second = publish(tmp_path, b="day,y\n03/04/2020,1\n")
    assert listed == ["a.csv", "b.csv"]
    assert second["lab/tables/a.csv"] == first["lab/tables/a.csv"]
    assert second["lab/class-tables.json"] != first["lab/class-tables.json"]
    assert publish(tmp_path) == (listed, second)

    _, changed = publish(tmp_path, a="x,y\n1,3\n")
    assert changed["lab/tables/a.csv"] != first["lab/tables/a.csv"]
    (tmp_path / "www/lab/tables/a.csv").unlink()
    listed, cached = publish(tmp_path)
    assert (listed, "lab/tables/a.csv" in cached) == (["b.csv"], False)


def test_a_table_that_was_edited_on_the_host_is_not_replaced(tmp_path):
    publish(tmp_path, a="x,y\n1,2\n")
    (tmp_path / "www/lab/tables/a.csv").write_text("x,y\n5,5\n")
    with pytest.raises(ValueError, match="Nothing was written"):
        publish(tmp_path, a="x,y\n1,3\n")


@pytest.mark.parametrize(
    ("tables", "cause"),
    [
        ({"a": "%PDF-1.4"}, r"a\.csv: "),
        ({"penguins": "x,y\n1,2\n"}, "another table called penguins"),
        ({"a b": "x,y\n1,2\n", "a_b": "x,y\n1,2\n"}, "another table called a-b"),
    ],
)
def test_a_bad_table_stops_the_export(tmp_path, tables, cause):
    with pytest.raises(ValueError, match=cause):
        publish(tmp_path, **tables)
    assert not (tmp_path / "www").exists()


def test_names_are_plain():
    assert published_name(Path("Café #2?.XLSX")) == "cafe-2.xlsx"
    assert published_name(Path("page.html")) == "page.txt"
    assert published_name(Path("身高.csv")) != published_name(Path("体重.csv"))
