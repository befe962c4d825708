// Where files go among those that the matter already has.
//
// The first folder or zip stands for the room, so its own name is in no path, as on the command
// line. A later folder is the room again if its paths say so, and otherwise a folder of the room.

const inside = (path) => path.slice(path.indexOf("/") + 1);

/**
 * Gives `uploads`, which replace whatever is at the paths in `clashes`, and `beside`, which
 * replace nothing. An upload that `isRoom` is a zip whose paths only the server will know.
 * Its `vacancy` is where a stand-in may go if it cannot be sent, and replaces nothing.
 */
export function place(files, taken) {
  files = files.map((each) => ({ ...each, path: each.path.normalize("NFC") }));
  const clashesOf = (uploads) => uploads.map(({ path }) => path).filter((path) => taken.has(path));
  const folder = commonFolder(files);
  let uploads = apart(files, new Set());
  if (folder) {
    const asRoom = uploads.map((each) => ({ ...each, path: inside(each.path) }));
    if (!taken.size || clashesOf(asRoom).length > clashesOf(uploads).length) uploads = asRoom;
  } else if (files.length === 1 && /\.zip$/i.test(files[0].path) && !taken.has(files[0].path)) {
    uploads = [{ ...files[0], isRoom: true }];
  }
  // A matter that is left empty does not look complete, and its room will come again unpacked.
  if (taken.size || !uploads[0].isRoom) uploads = withVacancies(uploads, taken);
  return { folder, uploads, clashes: clashesOf(uploads), beside: withVacancies(apart(files, taken), taken) };
}

function withVacancies(uploads, taken) {
  const used = new Set([...taken, ...uploads.map(({ path }) => path)]);
  return uploads.map((each) => ({ ...each, vacancy: taken.has(each.path) ? claim(each.path, used) : each.path }));
}

function commonFolder(files) {
  const [folder] = files[0].path.split("/");
  return files.every(({ path }) => path.startsWith(`${folder}/`)) ? folder : null;
}

function apart(files, taken) {
  const used = new Set(taken);
  return files.map((each) => ({ ...each, path: claim(each.path, used) }));
}

/** A second "msa.pdf" becomes "msa (2).pdf". */
function claim(wanted, used) {
  let path = wanted;
  for (let copy = 2; used.has(path); copy++) path = wanted.replace(/(\.[^./]+)?$/, ` (${copy})$1`);
  used.add(path);
  return path;
}
