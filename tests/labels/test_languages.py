"""The shipped translations, and how one is chosen."""

import sys
from pathlib import Path
from types import SimpleNamespace

import pytest

from arsketch import ArsketchError
from arsketch.labels import LABELS, label_key
from arsketch.labels.labels_file import FIELD, read_labels_file
from arsketch.labels.phrases import PHRASE_GROUPS, Phrase
from arsketch.labels.translation import CATEGORIES, LANGUAGES, load_translation, negotiate_language, shipped_file
from arsketch.ui.paint import can_draw

GROUPS = {**PHRASE_GROUPS, CATEGORIES: LABELS}
TRANSLATED = [code for code in LANGUAGES if code != "en"]
FONTS = sorted((shipped_file("en", CATEGORIES).parents[2] / "fonts").glob("*.ttf"))


@pytest.mark.parametrize("group", GROUPS)
@pytest.mark.parametrize("language", TRANSLATED)
def test_a_file_has_each_phrase_with_its_fields_and_no_other(language, group):
    path, translate = shipped_file(language, group), load_translation(language)
    words = read_labels_file(path)
    assert set(words) == set(GROUPS[group])
    assert "model-translated" in path.read_text("utf-8")[:300].lower()
    for english in GROUPS[group]:
        assert translate(english) == words[english]
        assert sorted(FIELD.findall(words[english])) == sorted(FIELD.findall(english)), english
        assert words[english].count("{") == words[english].count("}") == english.count("{"), english


def test_every_enum_and_every_file_is_registered():
    modules = Path(sys.modules[Phrase.__module__].__file__).parent.glob("[a-z]*.py")
    assert {path.stem for path in modules} == set(PHRASE_GROUPS)
    languages = shipped_file("en", CATEGORIES).parents[1]
    files = {(path.parent.name, path.stem) for path in languages.glob("*/*")}
    assert files == {("en", CATEGORIES), *((code, group) for code in TRANSLATED for group in GROUPS)}


@pytest.mark.parametrize("group", PHRASE_GROUPS)
def test_a_labels_file_can_tell_a_group_s_phrases_from_each_other_and_from_categories(group):
    keys = [label_key(name) for name in (*PHRASE_GROUPS[group].__members__.values(), *LABELS)]
    assert {key for key in keys if keys.count(key) > 1} == set()


@pytest.mark.parametrize("language", LANGUAGES)
def test_each_category_has_a_plain_name_of_its_own(language):
    names = list(map(load_translation(language).name, LABELS))
    assert {name for name in names if names.count(name) > 1 or "(" in name or name[0].islower()} == set()


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_fonts_have_every_letter(language):
    translate = load_translation(language)
    words = [*map(translate.name, LABELS), *(translate(phrase) for group in GROUPS.values() for phrase in group)]
    assert len(FONTS) >= 2
    assert {letter for letter in set("".join(words)) for font in FONTS if not can_draw(letter, font)} == set()


def test_english_names_are_a_child_s_words_and_labels_stay_as_they_are():
    english = load_translation("en")
    labels = ["bear (animal)", "car (sedan)", "ice-cream-cone", "tv", "my own (big) thing"]
    assert list(map(english.name, labels)) == ["Bear", "Car", "Ice cream", "TV", "My own (big) thing"]
    assert list(map(english, labels)) == labels
    assert set(read_labels_file(shipped_file("en", CATEGORIES))) <= set(LABELS)


def test_a_taught_name_is_not_mistaken_for_a_phrase():
    german = load_translation("de")
    assert (german(Phrase.KEY_SPACE), german.name("space"), german.name("bear")) == ("Leertaste", "Space", "Bär")


@pytest.mark.parametrize(("tag", "code"), [("DE", "de"), ("de-AT", "de"), ("pt_BR.UTF-8", "pt"), ("it@euro", "it")])
def test_a_language_may_be_given_as_a_tag_or_a_locale(tag, code):
    assert load_translation(tag).language == code


@pytest.mark.parametrize("tag", ["nl", "dex", "../de", " "])
def test_a_language_that_is_not_shipped_is_refused_with_the_choices(tag):
    with pytest.raises(ArsketchError, match=r"de \(German\).*arsketch labels"):
        load_translation(tag)


@pytest.mark.parametrize(
    ("variables", "code"),
    [
        ({}, "en"),
        ({"LANG": "C.UTF-8"}, "en"),
        ({"LANG": "ja_JP.UTF-8"}, "en"),
        ({"LANG": "de_CH.UTF-8", "LANGUAGE": "", "LC_CTYPE": "C.UTF-8"}, "de"),
        ({"LANG": "de_DE", "LC_MESSAGES": "it_IT"}, "it"),
        ({"LANG": "de_DE", "LC_MESSAGES": "it_IT", "LC_ALL": "fr_FR"}, "fr"),
        ({"LANG": "de_DE", "LANGUAGE": "ca:es_ES:en"}, "es"),
    ],
)
def test_linux_gives_its_language_by_the_usual_variables(monkeypatch, variables, code):
    monkeypatch.setattr("arsketch.labels.languages.sys", SimpleNamespace(platform="linux"))
    monkeypatch.setattr("arsketch.labels.languages.os", SimpleNamespace(environ=variables))
    assert load_translation(None).language == code


@pytest.mark.parametrize("platform", ["darwin", "win32"])
@pytest.mark.parametrize(("preferred", "code"), [(["gsw", "fr", "en"], "fr"), (["ja"], "en"), ([], "en")])
def test_macos_and_windows_are_asked_through_sdl(monkeypatch, platform, preferred, code):
    monkeypatch.setattr("pygame.system.get_pref_locales", lambda: [{"language": one} for one in preferred])
    monkeypatch.setattr("arsketch.labels.languages.sys", SimpleNamespace(platform=platform))
    monkeypatch.setattr("arsketch.labels.languages.os", SimpleNamespace(environ={"LANG": "de_DE"}))
    assert load_translation(None).language == code


@pytest.mark.parametrize(
    ("header", "code"),
    [
        ("de-DE,de;q=0.9,en;q=0.8", "de"),
        ("en;q=0.5, PT-br ; q=0.7", "pt"),
        ("nl,fr;q=0.2,es;q=0.2", "fr"),
        ("it;q=0,ja", "en"),
        ("*", "en"),
        ("", "en"),
        (";q=,,\x00=", "en"),
    ],
)
def test_a_browser_gets_the_shipped_language_that_it_ranks_highest(header, code):
    assert negotiate_language(header) == code
