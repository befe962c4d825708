// A new key is shown once, and leaves the page with its dialog.

const [asking, showing, secret, copy] = ["new-key", "made-key", "secret", "copy-key"].map((id) =>
  document.getElementById(id),
);

asking.addEventListener("done", ({ detail }) => {
  asking.close();
  secret.value = detail.key;
  copy.textContent = "Copy";
  showing.showModal();
  secret.select();
});

copy.addEventListener("click", async () => {
  secret.select();
  try {
    await navigator.clipboard.writeText(secret.value);
    copy.textContent = "Copied";
  } catch {
    copy.textContent = "Copy it with the keyboard"; // A page without https has no clipboard.
  }
});

showing.addEventListener("close", () => (secret.value = ""));
