// What every page does.

import "./downloads.js";
import "./forms.js";
import "./popups.js";
import "./session.js";
import "./times.js";
