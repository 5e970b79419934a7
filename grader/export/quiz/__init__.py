"""An assignment as a quiz that an LMS marks by itself: what the exports to Moodle and Canvas share."""
