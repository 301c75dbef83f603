import pytest

from neighborlab.hosting.export import export, read_site

SITE = {"index.html": b"home", "assets/a.js": b"a", "sw.js": b"1"}


def test_other_files_stay_and_an_earlier_export_is_updated(tmp_path):
    (tmp_path / "syllabus.pdf").write_bytes(b"mine")
    export(SITE, tmp_path)
    newer = {"index.html": b"new home", "assets/b.js": b"b", "sw.js": b"2"}
    export(newer, tmp_path)
    assert read_site(tmp_path).items() >= (SITE | newer | {"syllabus.pdf": b"mine"}).items()


@pytest.mark.parametrize("name", ["index.html", "assets", "neighborlab-export.json"])
def test_a_file_in_the_way_stops_everything(tmp_path, name):
    (tmp_path / name).write_bytes(b"mine")
    with pytest.raises(ValueError, match=f"Nothing was written.*{name}"):
        export(SITE, tmp_path)
    assert read_site(tmp_path) == {name: b"mine"}


def test_an_exported_file_that_was_edited_is_not_replaced(tmp_path):
    export(SITE, tmp_path)
    (tmp_path / "index.html").write_bytes(b"edited")
    with pytest.raises(ValueError, match=r"index\.html"):
        export(SITE, tmp_path)
    assert (tmp_path / "index.html").read_bytes() == b"edited"
