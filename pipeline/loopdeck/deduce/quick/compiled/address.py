"""Passing a named tuple by its address.

Numba would copy every field of every array at each call, which doubles both the compiling and the running.
"""

from typing import Any

from numba import types
from numba.core import cgutils
from numba.core.typing.templates import AttributeTemplate
from numba.extending import infer_getattr, intrinsic, lower_getattr_generic, models, register_model


class _Address(types.Type):
    def __init__(self, target: Any) -> None:
        self.target = target
        super().__init__(f"address of {target}")


@register_model(_Address)
class _Pointer(models.PrimitiveModel):
    def __init__(self, manager: Any, address: _Address) -> None:
        super().__init__(manager, address, manager.lookup(address.target).get_value_type().as_pointer())


@infer_getattr
class _Fields(AttributeTemplate):
    key = _Address

    def generic_resolve(self, address: _Address, name: str) -> Any:
        return address.target[address.target.fields.index(name)]


@lower_getattr_generic(_Address)
def _field(context: Any, builder: Any, address: _Address, pointer: Any, name: str) -> Any:
    return builder.load(cgutils.gep_inbounds(builder, pointer, 0, address.target.fields.index(name)))


@intrinsic
def address_of(typing: Any, target: Any) -> Any:
    """Good until the caller returns. Only `inner` functions may read it, since it counts no references."""
    return _Address(target)(target), lambda _, builder, __, values: cgutils.alloca_once_value(
        builder, values[0]
    )
