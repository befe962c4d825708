// What every page does.

import "./forms.js";
import "./popups.js";
import "./times.js";
