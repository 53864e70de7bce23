// Reloads the page when the preview has changed. Only a visible tab waits for that, because a browser
// allows one server six connections and a GM may well have more tabs than that.
(() => {
  const version = document.currentScript.dataset.version;
  let waiting;

  async function watch() {
    waiting?.abort();
    const { signal } = (waiting = new AbortController());
    while (!document.hidden && !signal.aborted) {
      try {
        const answer = await fetch(`/.sheetgen/wait?${version}`, { signal });
        if (!answer.ok) throw new Error(answer.statusText);
        if ((await answer.text()) !== version) return location.reload();
      } catch {
        await new Promise((resume) => setTimeout(resume, 1000));
      }
    }
  }

  document.addEventListener("visibilitychange", watch);
  watch();
})();
