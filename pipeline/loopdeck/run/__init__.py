"""Running the stages: recipes, workers, checkpoints, and the jobs that the commands stand for."""
