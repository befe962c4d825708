from veridict.toml_files import Table


class Matrix(Table):
    pass
