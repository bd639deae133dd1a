from war import Rules
from war.ui import provenance


def test_file_names():
    assert provenance.stem(Rules(), 1, 500) == "war_standard_seed-1_500-games"
    assert provenance.stem(Rules(face_down=3), 7) == "war_face-down-3_seed-7"
    assert provenance.stem(Rules(ranks=3), 7, "all") == "war_ranks-3_all-deals"
