"""Self-contained HTML pages from the templates beside this file, which extend base.html."""

from jinja2 import Environment, PackageLoader, StrictUndefined


def render(template: str, **values: object) -> str:
    """Every value is escaped, and the page's own policy forbids scripts and requests besides."""
    pages = Environment(
        loader=PackageLoader("textsum_jobs"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    pages.filters["thousands"] = "{:,}".format
    return pages.get_template(template).render(values)
