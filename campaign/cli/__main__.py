"""`python -m campaign.cli`, for when the `hexmarch` script is not on the PATH."""

from campaign.cli import main

main(prog_name="hexmarch")
