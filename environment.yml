# micromamba create -f environment.yml   (or: conda env create -f environment.yml)
name: bayesnb
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python>=3.11
  - anywidget>=0.9
  - contourpy>=1.2.1
  - ipykernel>=6.29
  - ipython>=8.20
  - ipywidgets>=8.1
  - jupyterlab>=4.2
  - jupytext>=1.16
  - matplotlib-base>=3.9
  - nbclient>=0.10
  - nbformat>=5.10
  - numpy>=2.0
  - pillow>=11.0
  - rich>=13.8
  - scipy>=1.13
  - typer>=0.27.3
  - pip
  - pip:
      - pi-heif>=0.20
      - --editable .
