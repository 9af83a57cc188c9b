import pytest
from opencc import OpenCC

from textsum_core.text.script import simplified


@pytest.mark.parametrize(
    "text",
    [
        "這項計畫由著名畫家主持，成效顯著，大家都等著看。",
        "據瞭解，景氣復甦，他藉此回覆了乾隆年間的乾旱問題。",
        "著",
        "",
        "𠮷野家😀 and café",
    ],
)
def test_it_agrees_with_opencc(text):
    assert simplified(text) == OpenCC("tw2s").convert(text)


def test_simplified_passages_stay():
    assert simplified("這是什么？他是著名作家。") == "这是什么？他是著名作家。"
