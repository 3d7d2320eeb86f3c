# Add to .gitlab-ci.yml. BENCHLINT_URL is the git URL of your copy of benchlint.
benchlint:
  image: python:3.13
  script:
    - pip install "git+$BENCHLINT_URL"
    - benchlint check specs --format gitlab --output code-quality.json
  artifacts:
    when: always
    reports:
      codequality: code-quality.json
