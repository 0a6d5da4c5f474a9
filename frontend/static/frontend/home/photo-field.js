/** The buttons in Options that choose and remove a photo for the cards' backs. */
import { find, setText } from "../ui/dom.js";
import { gettext } from "../ui/i18n.js";
import { forgetPhoto, keepPhoto } from "../ui/photo.js";

export function connectPhotoField() {
  const chooser = /** @type {HTMLInputElement} */ (find(".photo input"));
  const [choose, problem] = [find('[data-action="photo"]'), find(".photo .problem")];
  choose.onclick = () => chooser.click();
  chooser.onchange = async () => {
    const [file] = chooser.files ?? [];
    chooser.value = "";
    setText(problem, "");
    try {
      if (file) await keepPhoto(file);
    } catch (error) {
      if (!(error instanceof DOMException)) throw error;
      const text = ["QuotaExceededError", "SecurityError"].includes(error.name)
        ? gettext("This browser has no room to keep the photo, or does not allow it.")
        : gettext("This browser cannot read that file as a picture. Try a JPEG or a PNG.");
      setText(problem, text);
    }
  };
  find('[data-action="no-photo"]').onclick = () => {
    forgetPhoto();
    choose.focus();
  };
}
