"""What an instructor needs beside the labs: lectures and quizzes."""
