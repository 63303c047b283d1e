"""Where the simulated records come from. Learners need not read this.

`python -m lessons.draw FOLDER` searches for the course's draw and writes its CSV files.
"""
