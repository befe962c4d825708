import codecs

import pytest
from pydantic import Field

from veridict.errors import InputError
from veridict.toml_files import Table, read_toml


class Party(Table):
    name: str
    share: float = Field(0, le=1)


class Deal(Table):
    notes: str = ""
    parties: tuple[Party, ...] = ()


TEXT = 'notes = """\nOne\nTwo"""\n\n[[parties]]\nname = "Société Frigélune"\n'


@pytest.fixture
def read(tmp_path):
    def read(data):
        (tmp_path / "deal.toml").write_bytes(data.encode() if isinstance(data, str) else data)
        return read_toml(tmp_path / "deal.toml", Deal)

    return read


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "cp1252"])
def test_a_file_reads_the_same_however_it_was_saved(read, encoding, newline):
    deal = read(TEXT.replace("\n", newline).encode(encoding))
    assert deal == Deal(notes="One\nTwo", parties=[Party(name="Société Frigélune")])


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('note = "x"', "deal.toml: note: is not a known key (did you mean notes?)."),
        ('[[parties]]\nname = "A"\nnotes = "x"', "parties[1].notes: is not a known key here."),
        ('[[parties]]\nname = "A"\n[[parties]]\nshare = 0.5', "parties[2].name: is missing."),
        ('[[parties]]\nname = "A"\nshare = 7', "share: should be less than or equal to 1."),
        ('[[parties]]\nname = "A"\nshare = nan', "parties[1].share: should be"),
        ('[parties]\nname = "A"', "parties: should be a list."),
        ("notes = 3", "notes: should be text in quotes."),
        ('\nnotes = "open', "deal.toml is not valid TOML"),
        ("notes = “curly”", "line 1, column 9). Use straight quotes"),
        ('notes = "C:\\Users\\me"', "Put a Windows path in 'single quotes'."),
        (codecs.BOM_UTF8 + bytes(range(256)), "deal.toml is not valid TOML"),
    ],
)
def test_a_mistake_is_named_with_its_file_and_key(read, text, message):
    with pytest.raises(InputError) as caught:
        read(text)
    assert message in str(caught.value)


def test_no_value_is_quoted(read):
    with pytest.raises(InputError) as caught:
        read('parties = "sk-secret"\npassword = "sk-secret"')
    assert len(str(caught.value).splitlines()) == 2
    assert "sk-secret" not in str(caught.value)


def test_a_file_that_is_not_there_is_named(tmp_path):
    with pytest.raises(InputError, match=r"Cannot read .*absent\.toml"):
        read_toml(tmp_path / "absent.toml", Deal)
