from threading import Timer

from lstmsim.formats.files import write_whole


def test_a_save_waits_for_a_reader_that_windows_would_not_let_it_pass(tmp_path):
    (path := tmp_path / "lesson.toml").write_bytes(b"old")
    (closing := Timer(0.1, path.open("rb").close)).start()
    write_whole(path, b"new")
    closing.join()
    assert [each.read_bytes() for each in tmp_path.iterdir()] == [b"new"]
