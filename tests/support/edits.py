def void(seq):
    return {"op": "void", "seq": seq}


def restore(seq):
    return {"op": "restore", "seq": seq}


def rewind(seq):
    return {"op": "rewind", "seq": seq}


def revert(seq):
    return {"op": "revert", "seq": seq}


def amend(seq, command, **more):
    return {"op": "amend", "seq": seq, "command": command} | more


def insert(after, command, **more):
    return {"op": "insert", "after": after, "command": command} | more
