"""Quizzes: questions to do by hand with new numbers, and questions on the ideas of a lesson."""
