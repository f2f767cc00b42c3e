name: backtrack-lessons
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python>=3.11,<3.14
  - ipywidgets>=8.1
  - jupyterlab>=4.2
  - matplotlib-base>=3.9
  - numpy>=2.0
  - pillow>=10.1
  - psutil>=5.9
  - pygments>=2.16
  - tqdm>=4.66
  - traitlets>=5.9
  - webencodings>=0.5
  - nbval>=0.11
  - pytest>=8
  - pip
  - pip:
      - playwright>=1.45
      - --editable .
