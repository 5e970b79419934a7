"""The bundled bank: one folder a topic, one YAML spec an exercise."""
