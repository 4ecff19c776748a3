import pytest

from tests.safety import kills


@pytest.mark.parametrize("seed", (0, 2, 1, 3, 5, 7, 9, 15))
@pytest.mark.parametrize("job", kills.JOBS)
def test_a_killed_process_leaves_a_sound_file_with_all_that_it_acknowledged(wager, tmp_path, job, seed):
    wager.close()
    (folder := tmp_path / "trial").mkdir()
    kills.trial(wager.file.path, folder, job, seed)
