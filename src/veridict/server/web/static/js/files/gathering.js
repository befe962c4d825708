// What was dropped or chosen, as a list of {path, file}. One that cannot be had has no file.

export function chosen(input) {
  return [...input.files].map((file) => ({ path: file.webkitRelativePath || file.name, file }));
}

/** To be called during the drop: afterwards the browser takes its items away. */
export async function dropped(transfer) {
  const items = [...transfer.items].filter((item) => item.kind === "file");
  const roots = items.map((item) => [item.webkitGetAsEntry(), item.getAsFile()]);
  const found = [];
  for (const [entry, file] of roots) {
    // An attachment dragged out of an email is on no disk, and has no entry.
    if (entry?.isDirectory) await walk(entry, entry.name, found);
    else found.push(file ? { path: file.name, file } : { path: entry?.name ?? "A dropped item" });
  }
  return found;
}

async function walk(entry, path, found) {
  try {
    if (entry.isFile) {
      found.push({ path, file: await new Promise((...settle) => entry.file(...settle)) });
      return;
    }
    // A reader gives a hundred entries at a time, and none when it has given all.
    const reader = entry.createReader();
    const next = () => new Promise((...settle) => reader.readEntries(...settle));
    for (let children = await next(); children.length; children = await next()) {
      await Promise.all(children.map((child) => walk(child, `${path}/${child.name}`, found)));
    }
  } catch {
    found.push({ path: entry.isFile ? path : `${path}/(this folder)` });
  }
}
