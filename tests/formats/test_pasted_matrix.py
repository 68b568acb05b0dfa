import numpy as np
import pytest

from lstmsim.formats.pasted_matrix import read_matrix
from lstmsim.support.errors import InputError

MATRIX = np.array([[0.5, -1, 2], [-0.25, 0, 1.5]])


@pytest.mark.parametrize(
    "text",
    [
        "0.5\t-1\t2\r\n-0.25\t0\t1.5\r\n",
        "0,5\t-1\t2\n-0,25\t0\t1,5",
        "0,5;-1;2\n-0,25;0;1,5",
        "0.5,-1,2\n\n-0.25,0,1.5\n",
        str(MATRIX),
        repr(MATRIX.astype(np.float32)),
        np.array2string(MATRIX, max_line_width=10),
        "Parameter containing:\ntensor([[ 5e-1, -1., 2.],\n [-.25, 0., 1.5]], requires_grad=True)",
        "W = [0.5, -1, 2; -0.25, 0, 1.5];",
        "[0.5 -1 2;\n -0.25 0 1.5]",
        r"$W_f = \begin{bmatrix} \frac{1}{2} & -1 & 2 \\ -0.25 & 0 & 1{,}5 \\ \end{bmatrix}$",
        "\\left(\\begin{array}{rrr}\n\\phantom{-}0.5 & -1 & 2\\\\\n"
        "-0.25 &\n0 & 1.5\n\\end{array}\\right)",
        r"\begin{pmatrix} 0.5 & -0.25 \\ -1 & 0 \\ 2 & 1.5 \end{pmatrix}^\top",
        "⎡0.5 −1 2⎤\n⎣− 0.25 0 1.5⎦",
        f"np.array({MATRIX.T.tolist()}).T",
        "[0.5 -0.25; -1 0; 2 1.5]'",
        "[\n0.5\u00a0–1 ＋2\n−1/4 0 1.5\n]",
    ],
)
def test_a_matrix_is_read_as_people_copy_it(text):
    assert np.array_equal(read_matrix(text, [(2, 3)]), MATRIX)


@pytest.mark.parametrize(
    ("text", "why"),
    [
        (str(MATRIX.T), "3 × 2, and this needs 2 × 3"),
        ("1 2 3 4 5 6", "1 × 6"),
        ("1 2 3\n4 5", "equally many"),
        ("1\t\t2\t3\n4\t5\t\t6", "equally many"),
        ("1 2 3\n4 5 nan", "nan"),
        ("1 2 3\n4 5 1e999", "1e999"),
        ("1 2 3\n4 5 10²", "10²"),
        ("1 2 3\n4 5 1/0", "1/0"),
        ("1\t(2.5)\t3\n4\t5\t6", r"“\(2.5\)” is not a number"),
        ("(2.5)", "not a number"),
        ("", "equally many"),
        ("1 " * 20_000, "too much"),
    ],
)
def test_what_is_not_the_matrix_is_refused_with_its_cause(text, why):
    with pytest.raises(InputError, match=why):
        read_matrix(text, [(2, 3)])


@pytest.mark.parametrize(
    "form",
    [
        "-{}",
        "− {}",
        "0.1 * {}",
        "2{}",
        "{} / 10",
        "{}^2",
        "{}^{{-1}}",
        "{}.T.T",
        "np.transpose({})",
        "{}.transpose()",
        "W^T = {}",
        "Wᵀ = {}",
        "-W = {}",
        "A = {0}\nB = {0}",
        "{0}\n{0}",
        "{0} + {0}",
    ],
)
@pytest.mark.parametrize(
    "matrix",
    [
        "np.array([[1, 2], [3, 4]])",
        "[1 2; 3 4]",
        r"\begin{bmatrix}1&2\\3&4\end{bmatrix}",
        "⎡1 2⎤\n⎣3 4⎦",
    ],
)
def test_anything_more_than_one_bare_matrix_is_refused(form, matrix):
    assert read_matrix(matrix, [(2, 2)]).tolist() == [[1, 2], [3, 4]]
    with pytest.raises(InputError):
        read_matrix(form.format(matrix), [(2, 2)])


@pytest.mark.parametrize("printed", [str, repr])
@pytest.mark.parametrize("vector", [np.arange(-3, 4) / 7, np.arange(-4, 4) / 7e5])
def test_a_vector_that_numpy_wraps_is_one_vector(printed, vector):
    assert "\n" in printed(vector)
    found = read_matrix(printed(vector), [(len(vector), 1), (1, len(vector))])
    np.testing.assert_allclose(found.ravel(), vector, rtol=1e-7)


def test_matlabs_rows_are_not_a_wrapped_vector():
    with pytest.raises(InputError, match="2 × 3"):
        read_matrix("[1 2 3\n 4 5 6]", [(6, 1), (1, 6)])


def test_the_shape_tells_a_decimal_comma_from_a_separator_or_else_it_asks():
    assert read_matrix("1,5\n2,5", [(2, 1)]).tolist() == [[1.5], [2.5]]
    assert read_matrix("1,5\n2,5", [(2, 2)]).tolist() == [[1, 5], [2, 5]]
    with pytest.raises(InputError, match="decimal commas"):
        read_matrix("1,5\n2,5", [(2, 1), (2, 2)])
