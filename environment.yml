# From the project's folder: conda env create -f environment.yml
name: wordclass
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python=3.11
  - pip
  # Raw sources for `wordclass data build`.
  - nltk_data=2022.05.27
  - spacy-model-en_core_web_sm=3.8.0
  - spacy-model-en_core_web_lg=3.8.0
  # It fetches the others on first use: en-cbow needs a second version of the large model.
  - micromamba
  - pip:
      - --editable .[build,test]
