import os
import stat
import zipfile

import pytest
from submissions.intake_samples import answers, archive, folder, take, zipped

GOOD = {"007/answers.txt": "1: 6"}
ONLY_ADA_HELD = {"ada": "held", "007": {"1": "6"}}


def link(name):
    member = zipfile.ZipInfo(name)
    member.external_attr = (stat.S_IFLNK | 0o777) << 16
    return member


def nested(depth):
    return zipped({"inner.zip": nested(depth - 1)} if depth else {"answers.txt": "1: 5"})


def with_password(data):
    flags = data.index(b"PK\x01\x02") + 8
    return data[:flags] + b"\x01" + data[flags + 1 :]


BAD_ZIPS = {
    "not a zip file": lambda: zipped({"answers.txt": "1: 5"})[:40],
    "damaged": lambda: zipped({"answers.txt": "1: 5"}, zipfile.ZIP_STORED).replace(b"1: 5", b"1: 7"),
    "empty": lambda: zipped({}),
    "password": lambda: with_password(zipped({"answers.txt": "1: 5"})),
    "unusual": lambda: zipped({"answers.txt": "1: 5"}, zipfile.ZIP_BZIP2),
    "limit of 5 MB": lambda: zipped({"answers.txt": b" " * 5_000_001}),
    "total size": lambda: zipped({f"{number}.py": b" " * 4_900_000 for number in range(11)}),
    "number of files": lambda: zipped({f"{number}/sheet.html": "" for number in range(1_100)}),
    "inside zips": lambda: nested(3),
    "folders deep": lambda: zipped({"a/" * 30 + "answers.txt": "1: 5"}),
    "outside": lambda: zipped({"../../007/answers.txt": "1: 5"}),
    "points outside": lambda: zipped({"C:\\answers.txt": "1: 5"}),
    "link": lambda: zipped({link("answers.txt"): "../007/answers.txt"}),
}


@pytest.mark.parametrize("reason", BAD_ZIPS)
def test_a_bad_zip_costs_only_its_senders_total(tmp_path, reason):
    intake = take(archive(tmp_path / "all.zip", {"ada/work.zip": BAD_ZIPS[reason](), **GOOD}))
    assert answers(intake) == ONLY_ADA_HELD
    assert any(reason in item.message and item.student == "ada" for item in intake.attention)
    assert [path.name for path in tmp_path.iterdir()] == ["all.zip"]


def test_a_path_that_climbs_out_is_nobodys_work(tmp_path):
    intake = take(archive(tmp_path / "all.zip", {"../ada/answers.txt": "1: 5", **GOOD}))
    assert answers(intake) == {"007": {"1": "6"}}
    assert "outside" in intake.attention[0].message


@pytest.mark.skipif(os.name == "nt", reason="needs links and pipes")
@pytest.mark.parametrize(
    "make",
    [
        lambda ada: (ada / "answers.txt").symlink_to("../007/answers.txt"),
        lambda ada: (ada / "work").symlink_to("../007"),
        lambda ada: os.mkfifo(ada / "answers.txt"),
    ],
)
def test_links_and_pipes_are_not_opened(tmp_path, make):
    root = folder(tmp_path / "subs", GOOD)
    (root / "ada").mkdir()
    make(root / "ada")
    intake = take(root)
    assert (answers(intake), intake.submissions["ada"].answers) == (ONLY_ADA_HELD, {})


def test_names_in_a_zip_from_macos_or_windows(tmp_path):
    data = zipped({"JosXX NXXYYez\\answers.txt": "1: 6"}).replace(b"JosXX NXXYYez", "José Núñez".encode())
    assert answers(take(folder(tmp_path, {"all.zip": data}) / "all.zip")) == {"007": {"1": "6"}}
