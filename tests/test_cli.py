import pytest

from linreg import cli


def test_a_file_is_told_from_the_values_of_flags():
    words = ["--server.port", "8600", "my data.csv", "--server.headless=true"]
    assert cli.split_arguments(words) == (
        ["my data.csv"],
        ["--server.port", "8600", "--server.headless=true"],
    )


def test_a_missing_file_is_named(monkeypatch):
    monkeypatch.setattr("sys.argv", ["linreg", "nowhere.csv"])
    with pytest.raises(SystemExit, match=r"no file nowhere\.csv"):
        cli.main()
