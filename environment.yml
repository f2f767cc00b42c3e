name: backtrack-lessons
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python>=3.11,<3.14
  - ipykernel>=6.29,<8
  - ipython>=8.18,<10
  - ipywidgets>=8.1,<9
  - jupyterlab>=4.2,<5
  - matplotlib-base>=3.9,<4
  - nbconvert-core>=7.16,<8
  - numpy>=2.0
  - pillow>=10.1,<14
  - psutil>=7.2
  - pygments>=2.16
  - tqdm>=4.66
  - traitlets>=5.9,<6
  - webencodings>=0.5
  - nbval>=0.11
  - pytest>=8
  - pytest-xdist>=3.5
  - pip
  - pip:
      - import-linter>=2.1
      - playwright>=1.45
      - --editable .
