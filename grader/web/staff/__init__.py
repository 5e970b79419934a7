"""The staff's pages. Importing a module here adds its routes to the blueprint."""

from grader.web.staff import attention, history, marking, people, progress, requests, student, term, uploads
from grader.web.staff.shared import staff

__all__ = ["attention", "history", "marking", "people", "progress", "requests", "staff", "student", "term", "uploads"]
