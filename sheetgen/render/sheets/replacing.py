"""Whether a new sheet may take an old file's place."""

import io

import pikepdf


def holds_work(old: bytes) -> bool:
    """Whether it is not a PDF of ours, or has been filled in or written on since."""
    try:
        with pikepdf.open(io.BytesIO(old)) as pdf:
            marks = [mark for page in pdf.pages for mark in page.obj.get("/Annots", pikepdf.Array())]
            return str(pdf.docinfo.get("/Creator")) != "sheetgen" or any(
                mark.get("/Subtype") not in ("/Widget", "/Link") or str(mark.get("/V")) != str(mark.get("/DV"))
                for mark in marks
            )
    except (pikepdf.PdfError, pikepdf.PasswordError):
        return True
