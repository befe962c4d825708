// What every page does.

import "./downloads.js";
import "./forms.js";
import "./popups.js";
import "./times.js";
