import { Alert, Button } from "@mantine/core";
import { Component, type ReactNode } from "react";
import { messageOf } from "../core/problem.ts";

/** Keeps the rest of the window working when one page cannot be drawn. */
export class Boundary extends Component<{ children: ReactNode }, { problem?: string }> {
  override state: { problem?: string } = {};

  static getDerivedStateFromError = (error: unknown) => ({ problem: messageOf(error) });

  override render(): ReactNode {
    if (this.state.problem === undefined) return this.props.children;
    return (
      <div className="sheet">
        <Alert className="column" color="red" title="Rungs could not show this page">
          <p>Your saved work is safe. The cause was: {this.state.problem}</p>
          <Button size="xs" variant="default" onClick={() => this.setState({ problem: undefined })}>
            Try again
          </Button>
        </Alert>
      </div>
    );
  }
}
