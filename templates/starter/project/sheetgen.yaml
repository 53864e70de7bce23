# Settings for the whole project. Every one may be left out.
title: {{ title }}
paper: a4        # or letter
theme: classic   # or modern, or ink-saver
{% if bundled %}

# Games that come with sheetgen. Each gets its rules pages, a quick reference and a blank sheet.
systems: [{{ system }}]
{% endif %}

# The menu. Whatever is not listed follows what is.
navigation:
  - first-roll.md
  - town
  - handouts
  - {{ system }}

# Take away the # signs to use these.
# site:
#   colours: teal
#   address: https://example.org/my-game/
# print:
#   books: yes
