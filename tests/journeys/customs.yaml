name: a manifest is declared on the day that it is uploaded
pageId: customs
now: 2031-03-14T09:30
timezone: Europe/Amsterdam
locale: en-GB
steps:
  - expect: { text: { blockId: declared_on, equals: Declared on 14 March 2031 } }
  - expect: { hidden: manifest_summary }
  - upload: { blockId: manifest, files: _files/manifest.csv }
  - expect: { text: { blockId: manifest_summary, equals: manifest.csv lists 3 items. } }
