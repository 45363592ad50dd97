from bench.puzzles import SETTLING, careers


async def test_players_of_three_strengths_settle_in_their_order(tmp_path):
    found = await careers(tmp_path / "spider.sqlite3", 1, SETTLING)
    weak, fair, strong = (career[-1][1] for (career,) in found.values())
    assert weak.rating + 100 < fair.rating < strong.rating - 100
    assert not any(each.provisional for each in (weak, fair, strong))
    solved = [is_solved for (career,) in found.values() for is_solved, _ in career]
    assert 0.55 < sum(solved) / len(solved) < 0.78
