"""The labels file."""

import unicodedata
from pathlib import Path

import pytest
from typer.testing import CliRunner

from arsketch import ArsketchError
from arsketch.cli import app
from arsketch.labels import LABELS, label_key
from arsketch.labels.phrases import PHRASE_GROUPS, Phrase
from arsketch.labels.translation import load_translation


def read_translation(path):
    return load_translation("en", path)


def test_version_1_opens():
    say = read_translation(Path(__file__).parents[1] / "stored/labels-1.txt")
    assert [say(Phrase.INVITE), say("teapot"), say("zebra")] == ["À toi de dessiner !", "théière", "zebra"]


def test_the_form_renames_everything_once_it_is_filled_in_and_is_never_overwritten(tmp_path):
    path = tmp_path / "labels.txt"
    assert CliRunner().invoke(app, ["labels", "-o", path]).exit_code == 0
    assert read_translation(path)("cat") == "cat"
    lines = path.read_text(encoding="utf-8-sig").splitlines()
    path.write_text(
        "\n".join(f"{line}n°{n}, oui" if line.endswith("= ") else line for n, line in enumerate(lines)), "utf-8"
    )
    say, names = read_translation(path), [*LABELS, *(phrase for group in PHRASE_GROUPS.values() for phrase in group)]
    assert len({say(name) for name in names if say(name).endswith(", oui")}) == len(set(map(label_key, names)))
    assert say.unknown_names(()) == []
    assert "there already" in str(CliRunner().invoke(app, ["labels", "-o", path]).exception)


@pytest.mark.parametrize("form", ["{} = {}", "{}={}", "{}: {}", "{}\t{}", "{};{};", '"{}","{}"', ' {}\xa0=  "{}" '])
@pytest.mark.parametrize(("encoding", "accents"), [("utf-8", "NFD"), ("utf-8-sig", "NFC"), ("utf-16", "NFC")])
def test_it_reads_as_people_write_it(tmp_path, form, encoding, accents):
    text = "\n".join([form.format("Teapot", "théière"), "", ";;", "# mine", form.format("bear", "медведь")])
    (path := tmp_path / "mes mots.TXT").write_text(unicodedata.normalize(accents, text), encoding, newline="\r\n")
    say = read_translation(path)
    assert [say("teapot"), say("bear (animal)"), say("cat")] == ["théière", "медведь", "cat"]


@pytest.mark.parametrize("form", ["{} = {}", "{}: {}", "{}\t{}", "{};{}", "{},{}"])
@pytest.mark.parametrize("name", ["cat", "unicorn"])
@pytest.mark.parametrize("new", ["chat: le félin", "a=b", "oui; non", "chat, minou", ":-)"])
def test_a_translation_may_hold_the_other_separators(tmp_path, form, name, new):
    written = f'"{new}"' if form[2] in ";," and form[2] in new else new  # as a spreadsheet quotes it
    (path := tmp_path / "labels.csv").write_text(form.format(name, written), "utf-8")
    assert read_translation(path)(name) == new


def test_a_spreadsheets_columns_may_be_in_either_order(tmp_path):
    (path := tmp_path / "labels.csv").write_text(
        "French,English\nchat,cat\nchien,dog\nmaison,house\nvache,cow\nlion,lion"
    )
    assert read_translation(path)("cat") == "chat"


def test_a_name_may_hold_a_separator(tmp_path):
    (path := tmp_path / "labels.txt").write_text("Draw something, then press;Dessine\ncat, big;gros\n3:5;trois")
    say = read_translation(path)
    assert say(Phrase.DRAW_PICTURE_AND_PRESS) == "Dessine"  # rather than English
    assert [say(Phrase.DRAW_AND_PRESS), say("cat, big"), say("3:5"), say("cat")] == ["Dessine", "gros", "trois", "cat"]


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (b"", "no names"),
        (b"cat = chat\ndo", "line 2"),
        (b"cat = chat\nCat = minou", "line 2 gives 'Cat' a second name"),
        (b"cat,chat,Katze", "line 1"),
        (b"cat = " + b"x" * 200, "up to 100 letters"),
        (b"teapot = th\xe9i\xe8re", "UTF-8"),
        (b"\x89PNG\r\n", "UTF-8"),
        (b"# arsketch labels, version 2\ncat = chat", "newer"),
        (b"cat = chat\n" * 100_000, "larger than 1 MB"),
    ],
    ids=lambda value: repr(value[:20]),
)
def test_a_bad_file_is_refused_with_its_cause(tmp_path, content, words):
    (path := tmp_path / "labels.txt").write_bytes(content)
    with pytest.raises(ArsketchError, match=words):
        read_translation(path)


def test_the_user_s_words_overrule_the_language_s_and_the_rest_stays_in_it():
    say = load_translation("de", Path(__file__).parents[1] / "stored/labels-1.txt")
    assert [say(Phrase.INVITE), say.name("teapot"), say.name("cat")] == ["À toi de dessiner !", "Théière", "Katze"]


def test_the_form_can_start_from_a_shipped_language(tmp_path):
    CliRunner().invoke(app, ["labels", "--language", "fr", "-o", path := tmp_path / "fr.txt"])
    own, shipped = read_translation(path), load_translation("fr")
    assert all(own(name) == shipped(name) for name in (*Phrase, *LABELS))


def test_fields_are_filled_in_once_and_other_braces_are_only_text(tmp_path):
    (path := tmp_path / "labels.txt").write_text("Saved {path} = {path} {0.__class__} :-{\ncat = {x}")
    say = read_translation(path)
    assert say(Phrase.SAVED_AS, path="{path}\\1") == "{path}\\1 {0.__class__} :-{" and say.name("cat") == "{x}"
    path.write_text("Saved {path} = Enregistré {chemin}", "utf-8")
    with pytest.raises(ArsketchError, match=r"line 1 .* Leave \{path\} in English"):
        read_translation(path)
