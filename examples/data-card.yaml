# The data card that complete.yaml compares its coverage with. The counts are made up.
quality:
  coverage:
    per_device: {headset: 3100, laptop: 2900}
    per_locale: {en-GB: 2500, en-IN: 3500}
