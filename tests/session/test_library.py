import gc
import weakref

import pytest

from lstmsim import load, save
from lstmsim.session.library import Library


def test_the_weights_that_all_callers_share_cannot_be_written():
    model = load("agreement-lstm")
    for network in (model.network, model.precise):
        for weights in network.parameters().values():
            with pytest.raises(ValueError, match="read-only"):
                weights[...] = 0


def test_an_untrained_model_is_kept_only_while_it_is_in_use():
    library = Library()
    used = library["untrained-rnn:seed=0"]
    unused = weakref.ref(library["untrained-rnn:seed=1"])
    library["untrained-rnn:seed=2"]
    gc.collect(0)
    assert unused() is None
    assert library["untrained-rnn:seed=0"] is used


def test_a_file_is_read_once_and_a_copy_of_the_library_goes_its_own_way(tmp_path):
    save(load("untrained-rnn"), path := tmp_path / "m.safetensors")
    library = Library()
    model, copy = library[str(path)], library.copy()
    path.unlink()
    copy.add("other", model)
    assert library[str(path)] is copy[str(path)] is model
    assert library.own_names() == [str(path)]
