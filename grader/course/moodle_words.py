"""Moodle's words in English, German, French, Spanish, Italian, Portuguese, Dutch, Catalan and Swedish."""

# Each English heading, with the others that mean the same. Older releases' words are among them.
PERSON_HEADINGS = {
    "First name": ("Vorname", "Prénom", "Nombre", "Nome", "Voornaam", "Förnamn"),
    "Last name": (
        "Nachname", "Nom de famille", "Apellido(s)", "Apellidos", "Cognome", "Apelido", "Sobrenome", "Achternaam",
        "Cognoms", "Efternamn",
    ),
    "Full name": (
        "Vollständiger Name", "Nom complet", "Nombre completo", "Nome completo", "Volledige naam", "Fullständigt namn",
    ),
    "ID number": (
        "ID-Nummer", "Matrikelnummer", "Numéro d’identification", "Número de ID", "Codice identificativo",
        "Número de identificação (ID)", "Número de identificação", "Nummer (ID)", "Número ID",
    ),
    "Email address": (
        "E-Mail-Adresse", "Adresse de courriel", "Dirección de correo", "Indirizzo email", "Endereço de email",
        "E-mailadres", "Adreça electrònica", "E-postadress",
    ),
    "Username": (
        "Anmeldename", "Nom d’utilisateur", "Nombre de usuario", "Nome de utilizador", "Gebruikersnaam", "Nom d'usuari",
        "Användarnamn",
    ),
}  # fmt: skip
WORKSHEET_HEADINGS = {
    "Identifier": (
        "ID", "Identifiant", "Identificador", "Identificativo", "Identificatie", "Identifierare",
    ),
    "Status": ("Statut", "Estado", "Stato", "Estat"),
    "Grade": (
        "Bewertung", "Note", "Calificación", "Valutazione", "Avaliação", "Nota", "Cijfer", "Qualificació", "Betyg",
    ),
    "Maximum Grade": (
        "Bestwertung", "Beste Bewertung", "Note maximale", "Calificación máxima", "Valutazione massima", "Voto massimo",
        "Nota máxima", "Maximaal cijfer", "Qualificació màxima", "Maxbetyg",
    ),
    "Last modified (submission)": (
        "Zuletzt geändert (Abgabe)", "Dernière modification (travail remis)", "Última modificación (entrega)",
        "Ultima modifica (consegna)", "Última atualização (submissão)", "Laatst gewijzigd (inzending)",
        "Darrera modificació (tramesa)", "Senast modifierat (inlämning)",
    ),
    "Last modified (grade)": (
        "Zuletzt geändert (Bewertung)", "Dernière modification (note)", "Última modificación (calificación)",
        "Ultima modifica (valutazione)", "Última atualização (avaliação)", "Laatst gewijzigd (beoordeling)",
        "Darrera modificació (qualificació)", "Senast modifierat (betyg)",
    ),
}  # fmt: skip

# How the status of work that was saved but not submitted begins.
DRAFT = ("Draft", "Entwurf", "Brouillon", "Borrador", "Bozza", "Trabalho em curso", "Concept", "Esborrany", "Utkast")
# What an anonymous student is called, as a pattern.
PARTICIPANT = r"(?:participante?|teilnehmer\W?(?:in)?|partecipante|deelnemer|deltagare)"
