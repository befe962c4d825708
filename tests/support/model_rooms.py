"""A small room with open cells, and a scripted language model to put them to."""

from tests.support.processes import contract

RECORDS = "Supplier shall keep books and records, which Customer may see on request."
FILES = {
    "pellwick.txt": contract(extra=f"4. Visits. {RECORDS}"),
    "ulm.txt": contract(
        "Ulm AG", "4. Exit. Either party may end this Agreement on sixty (60) days' notice."
    ).replace("Services", "Haulage"),
}


def juror(request):
    """Finds the audit right where it is shown it, and nothing else of any kind."""
    if "Audit" in request.task and RECORDS in request.data.get("contract", ""):
        return {"quote": RECORDS, "present": True}
    return _blank(request.schema)


def _blank(schema):
    if schema.get("type") == "object":
        return {name: _blank(field) for name, field in schema["properties"].items()}
    return {"array": [], "boolean": False, "string": ""}.get(str(schema.get("type")))


def settings_for(server, folder, **keys):
    """A settings file whose model costs a dollar for a million tokens."""
    lines = [f"{key} = {value!r}" for key, value in keys.items()]
    lines += ["[[models]]", "provider = 'openai'", "name = 'juror'"]
    lines += [f"base_url = '{server.base_url()}'", "input_price = 1", "output_price = 1"]
    (folder / "settings.toml").write_text("\n".join(lines), "utf-8")
    return folder / "settings.toml"


def unsettled(review):
    return sum(not cell.settled for file in review.documents for cell in file.provisions.values())
