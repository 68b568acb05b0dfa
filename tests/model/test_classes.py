import pytest

import lstmsim
from import_checks import linear_tensors, lstm_tensors
from lstmsim import InputError
from lstmsim.model.answers import with_classes


def classifier(outputs, output):
    tensors = lstm_tensors("lstm.", 1, 4) | linear_tensors("fc", 4, outputs)
    return lstmsim.load(tensors, assume={"output": output})


def test_named_classes_label_the_prediction_and_are_saved_with_the_model(tmp_path):
    numbered = classifier(3, "classes")
    lstmsim.save(with_classes(numbered, ["low", "mid", "高"]), tmp_path / "named")
    named = lstmsim.load(tmp_path / "named").run("1 2").prediction(1)
    assert list(named) == ["low", "mid", "高"]
    assert list(named.values()) == list(numbered.run("1 2").prediction(1).values())


def test_one_sigmoid_output_is_the_probability_of_the_second_class():
    assert with_classes(classifier(1, "probabilities"), ["bad", "good"]).output_names == ("good",)


@pytest.mark.parametrize(
    ("output", "names", "cause"),
    [("classes", "ab", "3 classes, not 2"), ("classes", "aba", "“a”"), ("numbers", "abc", "not a")],
)
def test_names_that_do_not_fit_are_refused(output, names, cause):
    with pytest.raises(InputError, match=cause):
        with_classes(classifier(3, output), list(names))
