// What a page cannot do by itself: refresh in place, keep what was typed, and help in the editor.
const all = (selector, root = document) => [...root.querySelectorAll(selector)];
const ask = (url, options) => fetch(url, { ...options, headers: { "X-Requested-With": "script" }, signal: AbortSignal.timeout(15000) });
const { page, user } = document.body.dataset;

// A refused form is shown at the form's address, which cannot be opened again.
history.replaceState(null, "", page + location.hash);

// ---- Buttons. One form at a time, and a question first where a button has one.
let leaving = false;

document.addEventListener("submit", (event) => {
  if (leaving) event.preventDefault();
  leaving = true;
  event.submitter?.setAttribute("aria-busy", "true");
  setTimeout(() => (leaving = false), 10000);
  if (event.target.dataset.form === "/logout") sessionStorage.clear();
  sessionStorage.setItem("scroll", JSON.stringify([page, scrollY, all("form").indexOf(event.target)]));
});
addEventListener("pageshow", () => (leaving = false));

document.addEventListener("click", (event) => {
  const { confirm, close, forget, pick } = event.target.dataset;
  if (confirm && (leaving || !window.confirm(confirm))) return event.preventDefault();
  if (close) event.target.parentElement.remove();
  if (pick) insert(pick);
  if (forget) {
    sessionStorage.removeItem(draftKey(event.target.form.dataset.form));
    location.replace(page);
  }
});

const [scrolledPage, scrolledTo, sentForm] = JSON.parse(sessionStorage.getItem("scroll") ?? "[]");
sessionStorage.removeItem("scroll");
if (scrolledPage === page) {
  scrollTo(0, scrolledTo);
  // Tab goes on from there. Not the button itself, or a second Enter would act on whatever has taken its place.
  all("form")[sentForm]?.setAttribute("tabindex", "-1");
  all("form")[sentForm]?.focus({ preventScroll: true });
}
setTimeout(() => all(".notice.good, .notice.plain").forEach((notice) => notice.remove()), 15000);

// ---- Refresh. Only what differs is changed, so scrolling, focus and selected text stay.
function update(old, fresh) {
  if (old.nodeType !== Node.ELEMENT_NODE) {
    if (old.data !== fresh.data) old.data = fresh.data;
    return;
  }
  old.getAttributeNames().filter((name) => name !== "tabindex" && !fresh.hasAttribute(name)).forEach((name) => old.removeAttribute(name));
  for (const { name, value } of fresh.attributes) if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  const identity = (node) => `${node.nodeName} ${node.id ?? ""} ${node.dataset?.form ?? ""}`;
  let next = old.firstChild;
  for (const child of [...fresh.childNodes]) {
    let same = next;
    while (same && identity(same) !== identity(child)) same = same.nextSibling;
    if (!same) {
      old.insertBefore(child, next);
      continue;
    }
    while (next !== same) (next = next.nextSibling).previousSibling.remove();
    update(same, child);
    next = same.nextSibling;
  }
  while (next && old.lastChild !== next) old.lastChild.remove();
  next?.remove();
}

async function refresh() {
  const live = document.getElementById("live");
  try {
    const reply = await ask(page);
    if (leaving) return;
    // The sign-in has ended, or what the page showed is gone.
    if (reply.status >= 400 && reply.status < 500) return location.replace(page);
    const fresh = new DOMParser().parseFromString(await reply.text(), "text/html").getElementById("live");
    showOffline(!fresh);
    if (fresh && !live.matches(":active")) update(live, fresh);
  } catch {
    if (!leaving) showOffline(true);
  } finally {
    refreshLater();
  }
}

function showOffline(offline) {
  document.getElementById("offline").hidden = !offline;
  document.body.classList.toggle("offline", offline);
}

function refreshLater() {
  const seconds = document.getElementById("live")?.dataset.seconds;
  if (seconds) setTimeout(refresh, seconds * 1000);
}
refreshLater();

// ---- Drafts. What was typed stays in this tab until its form is done.
const draftKey = (form) => `${user} ${form}`;
const original = (control) => control.form.elements[control.name.replace(/^field:/, "was:")];

function storeDraft(form) {
  const changed = all("[data-base]", form).filter((control) => control.classList.toggle("changed", control.value !== control.dataset.base));
  const draft = changed.map((control) => [control.name, control.value, original(control).value]);
  if (draft.length) sessionStorage.setItem(draftKey(form.dataset.form), JSON.stringify(draft));
  else sessionStorage.removeItem(draftKey(form.dataset.form));
}

function restoreDraft(form) {
  for (const [name, value, was] of JSON.parse(sessionStorage.getItem(draftKey(form.dataset.form)) ?? "[]")) {
    let control = form.elements[name];
    if (!control && value && form.elements.newName?.value === "") {
      // Its line has left the file.
      form.elements.newName.value = name.replace(/^field:/, "");
      control = form.elements.newValue;
    }
    if (!control) continue;
    original(control).value = was;
    control.value = value;
    control.classList.add("changed");
    control.closest("details")?.setAttribute("open", "");
    if (control.matches(".expression")) tryValue(control);
  }
}

// ---- The editor.
let chosen;
let goingBack = false;
let typing;

function choose(control) {
  const value = control.name === "newName" ? control.form.elements.newValue : control;
  if (!value.matches?.(".expression")) return;
  chosen?.classList.remove("chosen");
  (chosen = value).classList.add("chosen");
  const label = document.getElementById("chosen");
  if (label) label.textContent = value.getAttribute("aria-label");
}

function insert(expression) {
  if (!chosen) return;
  const before = chosen.value.slice(0, chosen.selectionStart);
  const insideBraces = before.lastIndexOf("${") > before.lastIndexOf("}");
  chosen.setRangeText(insideBraces ? expression.slice(2, -1) : expression, chosen.selectionStart, chosen.selectionEnd, "end");
  chosen.focus();
  chosen.dispatchEvent(new Event("input", { bubbles: true }));
}

async function tryValue(control) {
  const { form, value } = control;
  const body = new URLSearchParams({ value, proof: form.elements.proof.value, sample: form.elements.sample.value });
  const result = control.closest("tr").querySelector(".result > div");
  const reply = await ask(form.dataset.form.replace("?", "/try?"), { method: "POST", body }).catch(() => undefined);
  const html = reply?.ok ? await reply.text() : "?";
  if (control.value === value) result.innerHTML = html;
}

// On the way back to the source's fields, Shift+Tab passes other values. Those are not chosen.
document.addEventListener("keydown", (event) => {
  goingBack = event.key === "Tab" && event.shiftKey;
  if (event.key === "Enter" && event.target.matches(".expression") && !event.isComposing) event.preventDefault();
  if (event.key === "Escape") all("[data-close]").forEach((button) => button.parentElement.remove());
});
document.addEventListener("focusin", (event) => goingBack || choose(event.target));
document.addEventListener("pointerdown", (event) => {
  goingBack = false;
  choose(event.target.dataset.pick ? document.activeElement : event.target);
});

document.addEventListener("input", ({ target }) => {
  if (target.form?.dataset.form) storeDraft(target.form);
  choose(target);
  if (!target.matches(".expression")) return;
  if (typing?.target === target) clearTimeout(typing.timer);
  typing = { target, timer: setTimeout(() => tryValue(target), 200) };
});

all("[data-done]").forEach((notice) => sessionStorage.removeItem(draftKey(notice.dataset.done)));
all("form[data-form]").forEach((form) => (form.dataset.refused ? storeDraft(form) : restoreDraft(form)));
all("[data-draft]").forEach((tab) => tab.classList.toggle("unsaved", sessionStorage.getItem(draftKey(tab.dataset.draft)) !== null));
document.querySelector("[aria-invalid]")?.focus();
