"""Having implants put in and taken out."""

from typing import Annotated

from msgspec.structs import replace

from shadowlog_domain.kit import Command, Id, Names, Refusal, Table, about, dropping, one_of
from shadowlog_domain.universes import choices
from shadowlog_domain.universes.characters.essence import cost_of, fitted_with, fitting_for
from shadowlog_domain.universes.common import SheetEvent, held, pay
from shadowlog_domain.universes.gear.belongings import invest
from shadowlog_domain.universes.state.basics import Free, Subject
from shadowlog_domain.universes.state.gear import Fitting, Implant, PassImplant
from shadowlog_domain.universes.state.runner import Runner
from shadowlog_domain.universes.state.scene import Scene
from shadowlog_domain.universes.state.traits import in_points

POST_CYBERPUNK_DISCOUNT = 10


class InstallImplant(Command[Scene], tag="universes.install_implant"):
    """Fit one of the five kinds of generic implant, for its price and its cost in Edge.

    In a technothriller it must be invested in as well. In post-cyberpunk it costs a tenth of the price, and
    takes up Implant points in place of Edge. `free` waives the price alone.
    """

    character: Subject
    implant: Annotated[Implant, about("The implant and its kind.")]
    free: Free = False

    def play(self, table: Table[Scene]) -> None:
        runner, options = table.target(self.character), table.scene.options
        fitting = fitting_for(runner, self.implant, options)
        price = cost_of(runner, self.implant, options).nuyen
        if options.universe == "post_cyberpunk":
            price //= POST_CYBERPUNK_DISCOUNT
        pay(table, runner, self.implant.name, nuyen=0 if self.free else price)
        if options.universe == "technothriller":
            invest(table, runner, self.implant.name, price)
        table.emit(ImplantInstalled(runner.id, fitting))


class ImplantInstalled(SheetEvent, tag="universes.implant_installed"):
    fitting: Fitting

    def change(self, runner: Runner, scene: Scene) -> Runner:
        return fitted_with(runner, self.fitting)

    def tell(self, names: Names) -> str:
        unit = "Implant point" + "s" * (self.fitting.quarters != 4) if self.fitting.on_implant_points else "Edge"
        cost = f"{in_points(self.fitting.quarters)} {unit}"
        return f"{names[self.character]} is fitted with {self.fitting.implant.name}, for {cost}."


class RemoveImplant(Command[Scene], tag="universes.remove_implant"):
    """Take an implant out. That frees the Implant points it took up, but gives no Edge back."""

    character: Subject
    implant: Annotated[Id, one_of(choices.implants), about("Which implant.")]

    def play(self, table: Table[Scene]) -> None:
        runner = table.target(self.character)
        implants = {fitting.implant.id: fitting.implant for fitting in runner.implants}
        implant = held(runner, implants, self.implant, "implant")
        for other in implants.values():
            if isinstance(implant, PassImplant) and isinstance(other, PassImplant) and other.rating > implant.rating:
                raise Refusal("against_the_rules", f"{other.name} builds on it, and must go first.", field="implant")
        table.emit(ImplantRemoved(runner.id, implant.id, implant.name))


class ImplantRemoved(SheetEvent, tag="universes.implant_removed"):
    implant: str
    name: str

    def change(self, runner: Runner, scene: Scene) -> Runner:
        implants = tuple(fitting for fitting in runner.implants if fitting.implant.id != self.implant)
        return replace(runner, implants=implants, options=dropping(runner.options, self.implant))

    def tell(self, names: Names) -> str:
        return f"{names[self.character]} has {self.name} taken out."
