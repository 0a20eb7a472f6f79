"""What the tests do with a page in any browser."""

import json


class Page:
    """A subclass has `run(script)`, which gives the script's value once any promise has settled."""

    def wait_for(self, condition):
        self.run(
            f"(async () => {{ while (!({condition})) await new Promise((go) => setTimeout(go, 20)); }})()"
        )

    def wait_until_loaded(self):
        self.wait_for("(document.body?.dataset.state ?? 'loading') !== 'loading'")
        assert self.run("document.body.dataset.state") == "ready", self.errors()
        self.settle()

    def settle(self):
        self.wait_for("window.rigcViewer?.idle ?? true")

    def read(self, selector, attribute="innerText"):
        self.settle()
        return self.run(f"document.querySelector({json.dumps(selector)}).{attribute}")

    def read_all(self, selector, attribute="innerText"):
        self.settle()
        return self.run(f"[...document.querySelectorAll({json.dumps(selector)})].map((e) => e.{attribute})")

    def focus(self, selector):
        self.run(f"document.querySelector({json.dumps(selector)}).focus()")

    def type_into(self, selector, text):
        self.focus(selector)
        self.run("document.activeElement.select()")
        self.type(text)

    def middle_of(self, selector):
        return self.run(f"""(() => {{
            const element = document.querySelector({json.dumps(selector)});
            element.scrollIntoView({{block: 'center'}});
            const box = element.getBoundingClientRect();
            return [box.x + box.width / 2, box.y + box.height / 2];
        }})()""")
